package io.logloom.master.cluster;

/**
 * The containers that savers or a program ask for.
 *
 * @param queue the YARN queue; empty leaves the choice to YARN
 */
public record ContainerSpec(int count, int memoryMb, int cores, String queue) {}
