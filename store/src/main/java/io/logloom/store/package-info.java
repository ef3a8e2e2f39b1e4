/**
 * The stored logs. {@link io.logloom.store.Layout} names the files and {@link
 * io.logloom.store.Store} reads them; only {@code io.logloom.store.owner} changes them.
 */
package io.logloom.store;
