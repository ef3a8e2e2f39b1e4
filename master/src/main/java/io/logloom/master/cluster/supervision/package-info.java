/**
 * Keeps the savers and the collectors running, and reports how they are doing.
 *
 * <p>Routes only write down what is desired, in ZooKeeper. Once a second the leading master
 * compares that with the members that there are, and takes a step through a {@link
 * io.logloom.master.cluster.ServiceDeployment}. A new leader therefore needs nothing from the last.
 */
package io.logloom.master.cluster.supervision;
