/**
 * The leading master's part of the harvest. {@link io.logloom.master.jobs.harvest.HarvestScheduler}
 * takes the jobs from the catalog, looks into each one's directory, and queues the new files for
 * the harvesters. It lists YARN's whole tree only for a backfill, or after a time in which no
 * master polled the ResourceManager.
 */
package io.logloom.master.jobs.harvest;
