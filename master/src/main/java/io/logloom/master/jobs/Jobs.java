package io.logloom.master.jobs;

/** The catalog, and the classes that write and read it. */
public record Jobs(
    JobCatalog catalog,
    JobRecorder recorder,
    JobPoller poller,
    JobPlacer placer,
    JobResolver resolver,
    JobEvents events) {}
