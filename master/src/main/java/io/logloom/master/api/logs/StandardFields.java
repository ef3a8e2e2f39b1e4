package io.logloom.master.api.logs;

import io.logloom.client.api.SearchApi.FieldHelp;
import io.logloom.client.api.SearchApi.FieldList;
import io.logloom.search.query.Field;
import java.util.ArrayList;
import java.util.List;

/** Describes the standard fields, for someone who is typing a query. */
final class StandardFields {
  private StandardFields() {}

  static FieldList list() {
    List<FieldHelp> fields = new ArrayList<>();
    for (Field field : Field.values()) {
      fields.add(new FieldHelp(field.label(), describe(field)));
    }
    fields.add(new FieldHelp("timestamp", "When it was logged, as in [NOW-10MINUTES TO NOW]"));
    fields.add(new FieldHelp("received", "When Kafka received it"));
    return new FieldList(fields);
  }

  private static String describe(Field field) {
    return switch (field) {
      case MESSAGE -> "The text of the event";
      case THROWABLE -> "Its stack trace";
      case LEVEL -> "One level, or a range such as [WARN TO *]";
      case LOGGER -> "The logger's name";
      case THREAD -> "The thread's name";
      case STREAM -> "namespace/application/program";
      case NAMESPACE -> "The namespace, or a YARN job's user";
      case APPLICATION -> "The application";
      case PROGRAM -> "The program or daemon";
      case HOST -> "The host that logged it";
      case RUN -> "One execution of the program";
      case INSTANCE -> "The number of the program's instance";
      case CONTAINER -> "The YARN container's id, or a part of it";
      case YARN_APPLICATION -> "The YARN application's id";
      case FILE -> "The log file that it was read from";
      case ID -> "The event's id";
    };
  }
}
