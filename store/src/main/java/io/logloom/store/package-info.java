/**
 * The stored logs. {@link io.logloom.store.Store} reads them, and only {@code owner} changes them.
 *
 * <p>A partition's checkpoint in ZooKeeper names a <em>manifest</em> ({@code manifest}), which
 * names the partition's event files ({@code parquet}), level counts ({@code counts}) and {@code
 * sources}. New events are in <em>recent</em> files of all streams, until they are <em>sealed</em>
 * into the tree that other engines read. {@code layout} names all these files, and {@code storage}
 * holds them.
 */
package io.logloom.store;
