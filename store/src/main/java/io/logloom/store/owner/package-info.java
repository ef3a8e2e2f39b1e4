/**
 * Everything that changes a partition's files, done by its one owner, on one thread.
 *
 * <p>Each change is a {@link io.logloom.store.owner.ManifestUpdate}: new files are written under
 * names of the owner's epoch, and then one conditional write to ZooKeeper commits them all. Only
 * after that are files moved into the public tree, and only much later are replaced ones deleted.
 */
package io.logloom.store.owner;
