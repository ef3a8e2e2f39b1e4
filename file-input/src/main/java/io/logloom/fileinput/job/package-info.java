/**
 * Puts a container's files into its job's stream, in the same way for every route: the agent,
 * import and the harvester.
 *
 * <p>A route gathers the container's {@code SideFiles}, and asks a {@code Placer} where the job and
 * its choice belong. A {@code PlacedFile} then has a source, numbers and a partition that depend on
 * nothing but the file and that answer. So savers drop what another route has sent, and no route
 * needs to know of another. A job without a known owner has no placement, and its files are sent
 * like any others.
 */
package io.logloom.fileinput.job;
