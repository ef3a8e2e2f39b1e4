/**
 * Keeps the log savers running, and reports how they are doing.
 *
 * <p>Routes only write down what is desired, in ZooKeeper. Once a second the leading master
 * compares that with the savers that there are, and takes a step through a {@link
 * io.logloom.master.savers.SaverDeployment}. A new leader therefore needs nothing from the last.
 */
package io.logloom.master.savers;
