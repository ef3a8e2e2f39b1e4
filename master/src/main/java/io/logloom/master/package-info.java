/**
 * The process on the edge node.
 *
 * <p>{@link io.logloom.master.Master} serves the HTTP API and, while it leads, keeps the savers
 * running and the partitions assigned. It holds no state of its own, so it can be stopped at any
 * time. Savers and programs run on a {@link io.logloom.master.cluster.Platform}: YARN, or the
 * sandbox's machine.
 *
 * <p>This package only wires the others together: {@code api} has Logloom's own routes, {@code
 * cdap} has CDAP's, {@code cluster} launches and supervises containers, {@code security} says who
 * may do what, {@code why} explains failures, and {@code ui} serves the web pages.
 */
package io.logloom.master;
