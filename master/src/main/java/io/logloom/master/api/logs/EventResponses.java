package io.logloom.master.api.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Enums;
import io.logloom.client.api.ReadParameter;
import io.logloom.client.print.EventFormat;
import io.logloom.client.print.EventLayout;
import io.logloom.http.ApiException;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.search.output.EventWriter;
import io.logloom.search.output.FramedLines;
import io.logloom.search.output.JsonLines;
import io.logloom.search.output.TextLines;
import io.logloom.search.query.Condition;
import java.io.IOException;
import java.util.Locale;

/** Answers with events: in the format that was asked for, highlighted, or as a file to save. */
public final class EventResponses {
  /** Without it, Excel does not take a CSV file for UTF-8. */
  private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);

  /** Runs once the answer is being sent. */
  public interface Reading {
    void into(EventWriter lines) throws IOException;
  }

  private EventResponses() {}

  public static Response of(Request request, Condition query, int limit, Reading reading) {
    EventFormat format =
        request.optional(ReadParameter.FORMAT, EventResponses::format).orElse(EventFormat.JSON);
    // Only JSON lines allow the empty lines that show when an idle follower has disconnected.
    if (format != EventFormat.JSON && request.flag(ReadParameter.FOLLOW)) {
      throw ApiException.badRequest("Following gives JSON lines; leave out 'format'");
    }
    Condition highlighted = request.flag("highlight") ? query : null;
    boolean framed = request.flag(ReadParameter.HINTS);
    boolean download = request.flag("download");
    Response response =
        Response.stream(
            switch (format) {
              case JSON -> Response.JSON_LINES;
              case TEXT -> Response.TEXT;
              case CSV -> "text/csv; charset=utf-8";
            },
            out -> {
              if (download && format == EventFormat.CSV) {
                out.write(BYTE_ORDER_MARK);
              }
              EventLayout layout = EventLayout.of(format).orElse(null);
              EventWriter lines;
              if (layout == null) {
                lines = new JsonLines(out, limit, highlighted);
              } else if (framed) {
                lines = new FramedLines(out, layout, limit);
              } else {
                lines = new TextLines(out, layout, limit);
              }
              reading.into(lines);
              lines.flush();
            });
    return download
        ? response.withHeader(
            "Content-Disposition", "attachment; filename=\"" + fileName(format) + '"')
        : response;
  }

  private static EventFormat format(String text) {
    return Enums.getIfPresent(EventFormat.class, text.toUpperCase(Locale.ROOT))
        .toJavaUtil()
        .orElseThrow(
            () -> new IllegalArgumentException("expected json, text or csv, got '" + text + "'"));
  }

  private static String fileName(EventFormat format) {
    return switch (format) {
      case JSON -> "logloom.jsonl";
      case TEXT -> "logloom.log";
      case CSV -> "logloom.csv";
    };
  }
}
