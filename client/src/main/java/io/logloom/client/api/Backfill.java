package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;

/** How far a backfill of YARN's aggregated logs has come. The counts are of jobs. */
public record Backfill(
    @JsonPropertyDescription("An ISO time, which tells one backfill from another.")
        String requested,
    @JsonPropertyDescription("SCANNING, HARVESTING or DONE.") String state,
    long found,
    long awaited,
    long failed,
    List<String> notices) {}
