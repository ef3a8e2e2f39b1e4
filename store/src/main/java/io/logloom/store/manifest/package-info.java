/**
 * What a partition has stored, as immutable documents. A checkpoint names a {@link
 * io.logloom.store.manifest.Manifest}, which names everything else.
 */
package io.logloom.store.manifest;
