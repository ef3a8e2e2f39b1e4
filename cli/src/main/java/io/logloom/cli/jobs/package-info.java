/** The commands about jobs, which are YARN applications. */
package io.logloom.cli.jobs;
