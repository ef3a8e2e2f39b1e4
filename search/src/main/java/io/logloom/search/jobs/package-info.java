/**
 * Reads the events of one job as its containers' files: to select some, to export them, and to
 * compare two runs. It knows a job only by its events, so imported logs are enough.
 */
package io.logloom.search.jobs;
