/** Commands that change the log savers. */
package io.logloom.cli.cluster;
