package io.logloom.client;

import static io.logloom.client.LogloomException.failed;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.logloom.client.api.Nullable;
import io.logloom.client.api.Since;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Maps public records to and from JSON. A component is a string, a boolean, an int, a long, a
 * double, an enum, a record, or a list or a string-keyed map of those.
 *
 * <p>No library does this here: the client promises to need only jackson-core, and even jackson-jr
 * would add 20 ms to the start of every command.
 */
final class RecordMapper {
  private RecordMapper() {}

  static <T> T read(JsonObject json, Class<T> type) {
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    @Nullable Object[] values = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      // Java reserves the word, and Jackson's annotations are not on a command's class path.
      String name = components[i].getName().equals("isNew") ? "new" : components[i].getName();
      types[i] = components[i].getType();
      Object member = json.members().get(name);
      try {
        values[i] =
            member == null
                ? absent(components[i], name)
                : convert(member, components[i].getGenericType());
      } catch (IllegalArgumentException | ClassCastException e) {
        throw failed(
            "The master's answer has an unexpected '" + name + "'; is it of another version?", e);
      }
    }
    try {
      return type.getConstructor(types).newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot create a " + type.getName(), e);
    }
  }

  private static @Nullable Object absent(RecordComponent component, String name) {
    Class<?> type = component.getType();
    if (type == List.class || type == Map.class) {
      return type == List.class ? List.of() : Map.of();
    }
    if (!component.isAnnotationPresent(Nullable.class)
        && !component.isAnnotationPresent(Since.class)) {
      throw JsonObject.missing(name);
    }
    return type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : null;
  }

  private static Object convert(Object value, Type target) {
    if (target instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return generic.getRawType() == List.class
          ? toList((List<?>) value, arguments[0])
          : toMap((JsonObject) value, arguments[1]);
    }
    Class<?> type = (Class<?>) target;
    if (type.isRecord()) {
      return read((JsonObject) value, type);
    }
    String text = value.toString();
    return switch (type.getName()) {
      case "java.lang.String", "java.lang.Object" -> text;
      case "boolean", "java.lang.Boolean" -> Boolean.valueOf(text);
      case "int", "java.lang.Integer" -> Integer.valueOf(text);
      case "long", "java.lang.Long" -> Long.valueOf(text);
      case "double", "java.lang.Double" -> Double.valueOf(text);
      default -> toEnum(text, type);
    };
  }

  private static List<Object> toList(List<?> items, Type itemType) {
    List<Object> list = new ArrayList<>();
    for (Object item : items) {
      list.add(convert(item, itemType));
    }
    return List.copyOf(list);
  }

  private static Map<String, Object> toMap(JsonObject json, Type valueType) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (Map.Entry<String, Object> member : json.members().entrySet()) {
      map.put(member.getKey(), convert(member.getValue(), valueType));
    }
    return map;
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  private static Object toEnum(String name, Class<?> type) {
    return Enum.valueOf((Class) type, name);
  }

  /** Leaves out the components that are null, as the master does. */
  static void write(Record record, OutputStream out) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      writeValue(record, json);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot read a " + record.getClass().getName(), e);
    }
  }

  private static void writeValue(Object value, JsonGenerator json)
      throws IOException, ReflectiveOperationException {
    if (value instanceof Record) {
      Map<String, Object> members = new LinkedHashMap<>();
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        Object member = component.getAccessor().invoke(value);
        if (member != null) {
          members.put(component.getName(), member);
        }
      }
      writeValue(members, json);
    } else if (value instanceof Map<?, ?> members) {
      json.writeStartObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        json.writeFieldName(member.getKey().toString());
        writeValue(member.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        writeValue(item, json);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value instanceof Enum<?> constant ? constant.name() : value);
    }
  }
}
