package io.logloom.search.jobs;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import io.logloom.client.api.Excerpt;
import io.logloom.client.api.JobDiff.SettingChange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The settings that a run's logs show, without those that differ in every run. */
final class RunSettings {
  private static final int MAX_SETTINGS = 10_000;
  private static final int MAX_LENGTH = 1_000;

  /** In place of a value that differs between a run's containers, and so is no setting. */
  private static final String VARIES = "\0";

  /** What YARN, Twill, MapReduce and Spark set anew for each run, or for each node. */
  private static final Pattern OF_ONE_RUN =
      Pattern.compile(
          "NM_\\w+|CONTAINER_ID|PWD|LOG_DIRS|LOCAL_(USER_)?DIRS|LOCALIZATION_COUNTERS"
              + "|YARN_APP_ID\\w*|YARN_CONTAINER_(ID|HOST|PORT)"
              + "|APP_SUBMIT_TIME_ENV|--(driver-url|executor-id|hostname|bind-address)"
              + "|mapreduce\\.job\\.(submithost\\w+|cache\\.\\w+\\.(timestamps|filesizes))"
              + "|spark\\.(driver\\.(host|port|appUIAddress)|app\\.(start|submit)Time"
              + "|.*AmIpFilter.*)|(hive|pig)\\.(query|session|script)\\.id");

  /** A directory of the job's own on a node, which may be on any of the node's disks. */
  private static final Pattern NODE_DIRECTORY =
      Pattern.compile("(?<![^\\s:=,])/[^\\s:,]*/application_\\d");

  private final Table<String, String, String> values = TreeBasedTable.create();
  private boolean isFull;

  /** Takes {@code name=value}, and ignores any other text. */
  void addProperty(String scope, String text) {
    int equals = text.indexOf('=');
    if (equals > 0) {
      add(scope, text.substring(0, equals).strip(), text.substring(equals + 1).strip());
    }
  }

  void add(String scope, String name, String value) {
    String key = RunSpecifics.masked(Excerpt.shorten(name, MAX_LENGTH / 5));
    if (OF_ONE_RUN.matcher(key).matches()) {
      return;
    }
    String known = values.get(scope, key);
    String shown = shortened(value);
    if (known == null) {
      isFull |= values.size() >= MAX_SETTINGS;
      if (!isFull) {
        values.put(scope, key, shown);
      }
    } else if (!isSame(known, shown)) {
      values.put(scope, key, VARIES);
    }
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  boolean sharesScopeWith(RunSettings other) {
    return !Collections.disjoint(values.rowKeySet(), other.values.rowKeySet());
  }

  /** Whether there were too many settings to keep. */
  boolean isFull() {
    return isFull;
  }

  /** Of the scopes that both runs have: a run that failed early has no reducers to compare. */
  List<SettingChange> changesFrom(RunSettings other) {
    List<SettingChange> changes = new ArrayList<>();
    for (String scope : Sets.intersection(values.rowKeySet(), other.values.rowKeySet())) {
      Map<String, String> own = values.row(scope);
      Map<String, String> others = other.values.row(scope);
      for (String name : new TreeSet<>(Sets.union(own.keySet(), others.keySet()))) {
        String value = own.get(name);
        String before = others.get(name);
        if (!VARIES.equals(value)
            && !VARIES.equals(before)
            && (value == null || before == null || !isSame(value, before))) {
          changes.add(new SettingChange(scope, name, value, before));
        }
      }
    }
    return changes;
  }

  private static boolean isSame(String value, String other) {
    return value.equals(other) || comparable(value).equals(comparable(other));
  }

  /** A bare number is more often a size than a time. */
  private static String comparable(String value) {
    return CharMatcher.inRange('0', '9').matchesAllOf(value) && !value.startsWith("20")
        ? value
        : RunSpecifics.masked(NODE_DIRECTORY.matcher(value).replaceAll("/application_1"));
  }

  /** A long value keeps a checksum, so that a change in its middle still shows. */
  private static String shortened(String value) {
    return value.length() <= MAX_LENGTH
        ? value
        : "%s (#%08x)"
            .formatted(Excerpt.shorten(value, MAX_LENGTH / 2), comparable(value).hashCode());
  }
}
