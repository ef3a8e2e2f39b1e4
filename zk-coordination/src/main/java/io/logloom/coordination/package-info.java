/**
 * What the masters and savers agree on through ZooKeeper.
 *
 * <p>Savers announce themselves as {@link io.logloom.coordination.Members}. The leading master
 * divides the partitions among them in an {@link io.logloom.coordination.Assignment}. A saver
 * claims each of its partitions' {@link io.logloom.coordination.Checkpoints}, which fences the
 * previous owner. {@code docs/formats.md} lists the znodes.
 */
package io.logloom.coordination;
