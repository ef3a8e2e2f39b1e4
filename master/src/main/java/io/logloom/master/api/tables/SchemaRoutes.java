package io.logloom.master.api.tables;

import static io.logloom.http.AccessRule.SIGNED_IN;
import static io.logloom.http.Parameter.choice;
import static io.logloom.http.Parameter.text;

import com.google.common.base.Enums;
import io.logloom.client.api.StoreApi.TableDefinition;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.http.Request;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** {@code /v3/schema}. */
public final class SchemaRoutes {
  private final String location;

  public SchemaRoutes(Settings settings, Configuration hadoop) {
    // In full, because the engine may have another default file system.
    location =
        new Path(new Path(FileSystem.getDefaultUri(hadoop)), settings.get(StoreSettings.ROOT))
            .toString();
  }

  public void addRoutes(Router router) {
    router
        .tagged(ApiTags.OPERATIONS)
        .get("/v3/schema", SIGNED_IN, TableDefinition.class, this::schema)
        .about("getSchema", "Statements that define the sealed logs as a table")
        .with(choice("engine", "spark", "hive", "trino").required().example("spark"))
        .with(text("database").orElse("default"), text("table").orElse("logs"));
  }

  private TableDefinition schema(Request request) {
    SqlEngine engine = request.required("engine", SchemaRoutes::engine);
    String database = request.optional("database", SchemaRoutes::name).orElse("default");
    String table = request.optional("table", SchemaRoutes::name).orElse("logs");
    return new TableDefinition(location, engine.define(database, table, location));
  }

  private static SqlEngine engine(String text) {
    return Enums.getIfPresent(SqlEngine.class, text.toUpperCase(Locale.ROOT))
        .toJavaUtil()
        .orElseThrow(
            () -> new IllegalArgumentException("use spark, hive or trino, not '" + text + "'"));
  }

  /** What Hive's metastore allows, and in the case in which it keeps it. */
  private static String name(String text) {
    if (!text.matches("\\w{1,128}")) {
      throw new IllegalArgumentException(
          "a name has 1 to 128 letters, digits and underscores, got '%.200s'".formatted(text));
    }
    return text.toLowerCase(Locale.ROOT);
  }
}
