/** The routes under {@code /v3/jobs}: the catalog, one job's logs, and where its files belong. */
package io.logloom.master.api.jobs;
