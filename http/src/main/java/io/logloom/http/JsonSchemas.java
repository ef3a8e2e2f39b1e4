package io.logloom.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.PropertyWriter;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import com.google.common.primitives.Primitives;
import io.logloom.core.Json;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Derives the JSON schemas of what {@link Json#MAPPER} writes for Java types. */
final class JsonSchemas {
  private final ObjectNode components;
  private final BiMap<JavaType, String> names = HashBiMap.create();

  /** Each record's schema is added to {@code components} once, and referred to. */
  JsonSchemas(ObjectNode components) {
    this.components = components;
  }

  /** For a body that holds one of these types, as in {@link Payload}. */
  ObjectNode ofBody(List<Type> alternatives) throws JsonMappingException {
    ObjectNode schema = any();
    for (Type type : alternatives) {
      ObjectNode one =
          type.equals(Object.class)
              ? typed("object").set("additionalProperties", any())
              : of(Json.MAPPER.constructType(type));
      schema.withArrayProperty("anyOf").add(one);
    }
    return alternatives.size() == 1 ? (ObjectNode) schema.at("/anyOf/0") : schema;
  }

  private ObjectNode of(JavaType type) throws JsonMappingException {
    Class<?> raw = Primitives.wrap(type.getRawClass());
    if (raw == Object.class || raw == byte[].class || type.isTypeOrSubTypeOf(JsonNode.class)) {
      return any();
    } else if (raw == Boolean.class) {
      return typed("boolean");
    } else if (raw == Integer.class) {
      return typed("integer");
    } else if (raw == Long.class) {
      return typed("integer").put("format", "int64");
    } else if (Number.class.isAssignableFrom(raw)) {
      return typed("number");
    } else if (raw == Instant.class) {
      return typed("string").put("format", "date-time");
    } else if (raw.isEnum()) {
      return typed("string").set("enum", Json.MAPPER.valueToTree(raw.getEnumConstants()));
    } else if (type.isMapLikeType()) {
      return typed("object").set("additionalProperties", of(type.getContentType()));
    } else if (type.isContainerType()) {
      return typed("array").set("items", of(type.getContentType()));
    }
    AnnotatedMember value =
        Json.MAPPER.getSerializationConfig().introspect(type).findJsonValueAccessor();
    if (value != null) {
      return of(value.getType());
    }
    JsonSerializer<?> writer =
        Json.MAPPER.getSerializerProviderInstance().findValueSerializer(type);
    return writer instanceof BeanSerializerBase ? reference(type, writer) : typed("string");
  }

  private ObjectNode reference(JavaType type, JsonSerializer<?> writer)
      throws JsonMappingException {
    if (!names.containsKey(type)) {
      String name = type.getRawClass().getName().replaceFirst(".*\\.", "").replace('$', '.');
      names.put(type, names.containsValue(name) ? name + names.size() : name);
      addMembers(components.putObject(names.get(type)).put("type", "object"), writer);
    }
    return any().put("$ref", "#/components/schemas/" + names.get(type));
  }

  private void addMembers(ObjectNode object, JsonSerializer<?> writer) throws JsonMappingException {
    for (Iterator<PropertyWriter> members = writer.properties(); members.hasNext(); ) {
      PropertyWriter member = members.next();
      ObjectNode schema = of(member.getType());
      if (member.getMember().getMember() instanceof Method accessor && isNullable(accessor)) {
        schema = orNull(schema);
      } else if (member.findAnnotation(JsonInclude.class) == null) {
        object.withArrayProperty("required").add(member.getName());
      }
      if (member.getMetadata().getDescription() != null) {
        schema.put("description", member.getMetadata().getDescription());
      }
      object.withObjectProperty("properties").set(member.getName(), schema);
    }
  }

  /** By the annotation's name, since the records that clients share have one of their own. */
  private static boolean isNullable(Method accessor) {
    return Arrays.stream(accessor.getAnnotatedReturnType().getAnnotations())
        .anyMatch(annotation -> annotation.annotationType().getSimpleName().equals("Nullable"));
  }

  private static ObjectNode orNull(ObjectNode schema) {
    if (schema.has("type") && !schema.has("enum")) {
      return schema.set("type", schema.arrayNode().add(schema.get("type")).add("null"));
    }
    return any().set("anyOf", schema.arrayNode().add(schema).add(typed("null")));
  }

  private static ObjectNode typed(String type) {
    return any().put("type", type);
  }

  private static ObjectNode any() {
    return Json.MAPPER.createObjectNode();
  }
}
