/** The routes for custom pipelines, and for adopting the topic. */
package io.logloom.master.api.cluster;
