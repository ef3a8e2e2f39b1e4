/**
 * The process on the edge node.
 *
 * <p>{@link io.logloom.master.Master} serves the HTTP API and, while it leads, keeps the savers
 * running and the partitions assigned. It holds no state of its own, so it can be stopped at any
 * time. Savers and programs run on a {@link io.logloom.master.cluster.Platform}: YARN, or the
 * sandbox's machine.
 */
package io.logloom.master;
