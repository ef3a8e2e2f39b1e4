package io.logloom.fileinput.job;

/**
 * Whose some files of a job are. If YARN has forgotten the job, it counts as this user's.
 *
 * @param isWriter whether the file system says that this user wrote them. Anybody can write a file
 *     that names any job, so they are refused if YARN knows the job as another user's
 */
public record FileOwner(String name, boolean isWriter) {}
