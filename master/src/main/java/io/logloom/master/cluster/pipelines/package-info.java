/**
 * The master's side of custom pipelines: checking their files, handing them to the savers, and
 * telling how they are doing.
 */
package io.logloom.master.cluster.pipelines;
