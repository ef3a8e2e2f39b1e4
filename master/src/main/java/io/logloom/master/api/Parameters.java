package io.logloom.master.api;

import static io.logloom.http.Parameter.choice;
import static io.logloom.http.Parameter.flag;
import static io.logloom.http.Parameter.integer;
import static io.logloom.http.Parameter.repeated;
import static io.logloom.http.Parameter.text;

import io.logloom.client.api.Hint;
import io.logloom.client.api.ReadParameter;
import io.logloom.client.api.SearchApi.Event;
import io.logloom.client.api.SearchApi.Notice;
import io.logloom.client.api.SearchApi.Position;
import io.logloom.http.Parameter;
import io.logloom.http.Payload;
import io.logloom.http.Response;
import java.util.List;
import java.util.stream.Stream;

/** The parameters, and the answer, that routes of several classes have. */
public final class Parameters {
  public static final Parameter QUERY =
      text(ReadParameter.QUERY)
          .about("A query in Lucene's syntax. Without one, everything matches.");
  public static final Parameter TARGET =
      text(ReadParameter.TARGET)
          .about(
              "namespace[/application[/program]], a YARN application, job or container id, a job's name, or last. A mistyped one gives status 404.");
  public static final Parameter JOB =
      text("job").about("A YARN application, job or container id, a job's name, or last.");
  public static final Parameter LEVEL =
      choice(ReadParameter.LEVEL, "TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL")
          .about("This level and those above it.");
  public static final Parameter SINCE =
      text(ReadParameter.SINCE).about("An age such as 15m, a time of day, an ISO time, or all.");
  public static final Parameter UNTIL =
      text(ReadParameter.UNTIL).about("Only events before this time.");
  public static final Parameter AFTER =
      text(ReadParameter.AFTER).about("Goes on after the event with this id, toward older ones.");
  public static final Parameter TIMEOUT =
      integer(ReadParameter.TIMEOUT)
          .orElse(60)
          .about("Seconds after which the answer ends with a notice; 0 is no limit.");
  public static final Parameter EVENT_FORMAT =
      choice(ReadParameter.FORMAT, "json", "text", "csv").orElse("json");
  public static final Parameter HIGHLIGHT = flag("highlight").about("Adds matches to each event.");
  public static final Parameter DOWNLOAD =
      flag("download").about("Makes the answer an attachment.");
  public static final Parameter HINTS =
      flag(ReadParameter.HINTS)
          .about(
              "Checks the query's fields against the events, and gives hints as lines of their own in a list.");
  public static final Parameter SCOPE =
      text("scope").required().about("namespace[/application[/program]].");
  public static final Parameter ANY_SCOPE =
      text("scope").about("namespace[/application[/program]].");
  public static final Parameter SERVICE = text("service").example("log.saver");
  public static final Parameter GRANT =
      repeated("grant").about("Each is admin, or such as read:shop/web or write:*.");
  public static final Parameter SHARE =
      flag("share").about("Allows grants on a person's namespace.");

  public static final List<Parameter> CONTAINERS =
      List.of(
          text(ReadParameter.CONTAINER)
              .about("Only this container: its id, or the number at its end."),
          flag(ReadParameter.AM).about("Only the containers of the job's application master."),
          text(ReadParameter.FILE).about("Only the files of this name."));
  public static final List<Parameter> SEARCH =
      Stream.concat(
              Stream.of(QUERY, TARGET, LEVEL, SINCE, UNTIL, TIMEOUT, HINTS), CONTAINERS.stream())
          .toList();
  public static final List<Parameter> EVENT_OUTPUT = List.of(EVENT_FORMAT, HIGHLIGHT, DOWNLOAD);

  public static final Payload EVENTS =
      Payload.of(Response.JSON_LINES, Event.class, Notice.class, Hint.class, Position.class)
          .or("text/plain", String.class)
          .or("text/csv", String.class)
          .about(
              "A line of JSON for each event, notice, hint or position, and empty lines while idle. An answer that fails midway lacks the final chunk.");

  private Parameters() {}
}
