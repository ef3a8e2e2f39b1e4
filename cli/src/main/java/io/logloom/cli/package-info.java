/**
 * The {@code logloom} command, but for {@code master} and {@code sandbox}, which {@code
 * bin/logloom} starts with other class paths.
 *
 * <p>A command must start in a fraction of a second, so this module has no Hadoop and no object
 * mapper. Data goes to {@link io.logloom.cli.common.StandardOutput}, notes go to standard error,
 * and a command fails by throwing {@link io.logloom.client.LogloomException}.
 */
package io.logloom.cli;
