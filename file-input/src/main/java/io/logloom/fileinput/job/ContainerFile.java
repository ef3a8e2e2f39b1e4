package io.logloom.fileinput.job;

import java.io.InputStream;
import java.time.Instant;
import org.apache.commons.io.function.IOSupplier;

/**
 * A file of a container's log directory, on a disk, in an aggregated log or in the output of {@code
 * yarn logs}.
 *
 * @param name as it is now, with any suffix from a rotation
 * @param opener gives the file's exact bytes, any number of times; the caller closes them
 */
public record ContainerFile(
    String name, long size, Instant modified, IOSupplier<InputStream> opener) {}
