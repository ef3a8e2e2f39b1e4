/** CDAP's metrics API, over the level counts that the savers commit. */
package io.logloom.master.cdap.metrics;
