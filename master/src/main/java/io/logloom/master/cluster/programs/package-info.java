/** Launches users' programs with their logs shipped, tells how their runs went, and stops them. */
package io.logloom.master.cluster.programs;
