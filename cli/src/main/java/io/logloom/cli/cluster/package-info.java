/** The commands that show the state of the cluster, and scale and restart its services. */
package io.logloom.cli.cluster;
