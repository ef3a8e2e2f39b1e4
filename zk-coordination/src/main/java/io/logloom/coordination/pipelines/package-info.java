/**
 * What masters and savers tell each other about custom pipelines: which are to run, how far each
 * has come, and how it is doing.
 */
package io.logloom.coordination.pipelines;
