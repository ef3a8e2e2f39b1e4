/**
 * The harvester, which sends the logs that YARN has aggregated to Kafka. The leading master finds
 * the files, and puts a {@link io.logloom.runnables.harvester.HarvestTask} for each job in the
 * {@link io.logloom.runnables.harvester.HarvestQueue}. Each of a harvester's threads claims one
 * task at a time, and leaves its result there.
 *
 * <p>Savers drop the events that they have seen, so it is always safe to do a task again.
 */
package io.logloom.runnables.harvester;
