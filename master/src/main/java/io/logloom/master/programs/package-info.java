/** Launches users' programs with their logs shipped, and tells how their runs went. */
package io.logloom.master.programs;
