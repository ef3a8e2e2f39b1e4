/**
 * Launches users' programs with their logs shipped, tells how their runs went, stops them, and sets
 * their log levels and those of Logloom's own services.
 */
package io.logloom.master.cluster.programs;
