/**
 * The catalog of jobs, which keeps what the ResourceManager knew and will forget.
 *
 * <p>The leader's {@link io.logloom.master.jobs.JobPoller} passes YARN's reports to the {@link
 * io.logloom.master.jobs.JobRecorder}, which redacts them and puts them in the {@link
 * io.logloom.master.jobs.JobCatalog}. Every master has all entries in memory, and reads the others'
 * changes from the store. Two versions of an entry merge to the same result in any order, so a
 * master that writes late undoes nothing.
 *
 * <p>{@link io.logloom.master.jobs.JobResolver} shows a caller only the jobs that they may read.
 * {@link io.logloom.master.jobs.JobPlacer} says which stream a job's files belong in.
 */
package io.logloom.master.jobs;
