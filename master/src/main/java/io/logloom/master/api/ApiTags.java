package io.logloom.master.api;

import io.logloom.http.Route.Tag;

/** The sections of the OpenAPI document. */
public final class ApiTags {
  public static final Tag ACCESS = new Tag("Access", "Who may do what.");
  public static final Tag ALERTS = new Tag("Alerts", "Rules, notifications and silences.");
  public static final Tag CDAP_LOGS =
      new Tag("CDAP logs", "CDAP's routes for logs, log levels and a program's status.");
  public static final Tag API = new Tag("API", "This description.");
  public static final Tag FILES = new Tag("Files", "Agents, and the files that have been read.");
  public static final Tag JOBS = new Tag("Jobs", "The catalog of YARN applications.");
  public static final Tag METRICS =
      new Tag("Metrics", "Counts of events by level, through CDAP's metrics API.");
  public static final Tag OPERATIONS = new Tag("Operations", "Status, storage and repair.");
  public static final Tag PIPELINES = new Tag("Pipelines", "Custom pipelines.");
  public static final Tag PROGRAMS = new Tag("Programs", "Runs, log levels and preferences.");
  public static final Tag READING =
      new Tag("Reading", "Logs and search, over saved and unsaved events.");
  public static final Tag REDACTION =
      new Tag("Redaction", "What is taken out of events, and who has seen the originals.");
  public static final Tag SERVICES =
      new Tag("Services", "Logloom's own services, through CDAP's monitor API.");
  public static final Tag WHY = new Tag("Why", "Why a YARN application failed.");

  private ApiTags() {}
}
