package io.logloom.search.aggregate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.logloom.client.api.SearchApi.FieldValues;
import io.logloom.client.api.SearchApi.TopFields;
import io.logloom.core.column.IntColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Part;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.search.query.Clauses;
import io.logloom.search.query.Field;
import io.logloom.search.query.TimeBounds;
import io.logloom.search.scan.Aggregator;
import io.logloom.store.index.Rollup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The commonest values of some fields, or of all that the events have. */
public final class TopValues implements Aggregator<TopValues> {
  /** Of the events' own fields, no more than this many are discovered. */
  public static final int MAX_FIELDS = 200;

  private static final long MAX_BYTES = 16 << 20;

  /** Nearly every event has a value of its own in these. */
  private static final ImmutableSet<Field> UNLISTED =
      ImmutableSet.of(Field.MESSAGE, Field.THROWABLE, Field.ID);

  private final Map<Field, ValueCounts> standard = new EnumMap<>(Field.class);
  private final Map<String, ValueCounts> custom = new TreeMap<>();
  private final List<String> names;
  private final List<Field> wanted;
  private final boolean wantsCustom;

  /** Of several pieces, only one counts the events. */
  private final boolean countsTotal;

  private long total;
  private boolean fieldsLeftOut;

  /** With no names, it finds the fields by itself. */
  public TopValues(List<String> names) {
    this(
        names,
        names.isEmpty()
            ? Sets.complementOf(UNLISTED)
            : names.stream().flatMap(name -> Field.named(name).stream()).toList(),
        names.isEmpty() || names.stream().anyMatch(name -> Field.named(name).isEmpty()),
        true);
  }

  private TopValues(
      List<String> names, Collection<Field> fields, boolean wantsCustom, boolean countsTotal) {
    this.names = names;
    this.wanted = List.copyOf(fields);
    this.wantsCustom = wantsCustom;
    this.countsTotal = countsTotal;
    fields.forEach(field -> standard.put(field, new ValueCounts()));
    for (String name : wantsCustom ? names : List.<String>of()) {
      if (Field.named(name).isEmpty()) {
        custom.put(Field.customKey(name), new ValueCounts());
      }
    }
  }

  @Override
  public TopValues empty() {
    return new TopValues(names, wanted, wantsCustom, countsTotal);
  }

  /** One for the fields of each part, since no rollup has all parts. */
  @Override
  public List<TopValues> pieces() {
    List<TopValues> pieces = new ArrayList<>();
    for (List<Field> fields : wanted.stream().collect(groupingBy(Field::needs)).values()) {
      pieces.add(new TopValues(names, fields, false, pieces.isEmpty()));
    }
    if (wantsCustom) {
      pieces.add(new TopValues(names, List.of(), true, pieces.isEmpty()));
    }
    return pieces;
  }

  @Override
  public void merge(TopValues partial) {
    total += partial.total;
    fieldsLeftOut |= partial.fieldsLeftOut;
    partial.standard.forEach((field, counts) -> requireNonNull(standard.get(field)).merge(counts));
    partial.custom.forEach(
        (key, counts) -> Optional.ofNullable(countsOf(key)).ifPresent(own -> own.merge(counts)));
    forgetRarest();
  }

  @Override
  public Set<Part> needs() {
    Set<Part> needs = EnumSet.of(Part.TIME, Part.LEVEL);
    wanted.forEach(field -> needs.addAll(field.needs()));
    if (wantsCustom) {
      needs.add(Part.FIELDS);
    }
    return needs;
  }

  @Override
  public boolean takesRollup(Set<Part> parts, TimeBounds times) {
    return parts.containsAll(Sets.difference(needs(), Set.of(Part.TIME)));
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    add(Rollup.of(batch), rows);
  }

  @Override
  public void add(Rollup rollup, int[] rows) {
    EventBatch batch = rollup.batch();
    for (int i = 0; i < rows.length && countsTotal; i++) {
      total += rollup.count(rows[i]);
    }
    // Ten fields share the column of origins, which is counted once.
    IdentityHashMap<IntColumn, List<Group>> groups = new IdentityHashMap<>();
    standard.forEach(
        (field, counts) -> {
          Optional<IntColumn> ids = field.ids(batch);
          if (ids.isPresent()) {
            for (Group group :
                groups.computeIfAbsent(ids.get(), column -> groupsOf(column, rollup, rows))) {
              counts
                  .of(field.valueOf(batch, group.row()), group.occurrences().count)
                  .add(group.occurrences());
            }
          } else {
            Arrays.stream(rows)
                .forEach(row -> counts.of(field.valueOf(batch, row), 1).add(batch, row));
          }
        });
    if (wantsCustom) {
      addCustom(batch, rows);
    }
    forgetRarest();
  }

  public TopFields result(int limit) {
    List<FieldValues> fields = new ArrayList<>();
    for (String name : names) {
      ValueCounts counts =
          Field.named(name).map(standard::get).orElseGet(() -> custom.get(Field.customKey(name)));
      fields.add(requireNonNull(counts).top(name, limit));
    }
    if (names.isEmpty()) {
      standard.forEach((field, counts) -> fields.add(counts.top(field.label(), limit)));
      custom.forEach((key, counts) -> fields.add(counts.top(Clauses.nameOf(key), limit)));
      fields.removeIf(field -> field.events() == 0);
    }
    return new TopFields(
        total,
        fields,
        fieldsLeftOut
            ? List.of(
                "The events have more than " + MAX_FIELDS + " fields; ask for the others by name")
            : List.of(),
        null);
  }

  /** The rows that have one id, of which {@code row} is the first. */
  private record Group(int row, Occurrences occurrences) {}

  private static List<Group> groupsOf(IntColumn ids, Rollup rollup, int[] rows) {
    EventBatch batch = rollup.batch();
    List<Group> groups = new ArrayList<>();
    Occurrences[] byId =
        new Occurrences
            [Math.max(
                Level.values().length,
                Math.max(batch.origins().size(), batch.names.texts().size()))];
    for (int row : rows) {
      int id = ids.get(row);
      if (byId[id] == null) {
        byId[id] = new Occurrences();
        groups.add(new Group(row, byId[id]));
      }
      byId[id].add(rollup, row);
    }
    return groups;
  }

  private void addCustom(EventBatch batch, int[] rows) {
    BitSet known = new BitSet();
    ValueCounts[] byKey = new ValueCounts[batch.names.texts().size()];
    for (int row : rows) {
      ValueCounts claimed = batch.isMisdated(row) ? countsOf(Attributes.CLAIMED_TIME) : null;
      if (claimed != null) {
        claimed.of(IsoTimeWriter.format(batch.time.get(row)), 1).add(batch, row);
      }
      for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
        int key = batch.fieldKey.get(field);
        if (!known.get(key)) {
          known.set(key);
          byKey[key] = countsOf(batch.names.texts().get(key));
        }
        if (byKey[key] != null) {
          byKey[key].of(batch.fieldValue.get(field), 1).add(batch, row);
        }
      }
    }
  }

  private @Nullable ValueCounts countsOf(String key) {
    if (names.isEmpty() && !custom.containsKey(key)) {
      if (custom.size() < MAX_FIELDS) {
        custom.put(key, new ValueCounts());
      } else {
        fieldsLeftOut = true;
      }
    }
    return custom.get(key);
  }

  private void forgetRarest() {
    List<ValueCounts> all = new ArrayList<>(standard.values());
    all.addAll(custom.values());
    while (all.stream().mapToLong(ValueCounts::bytes).sum() > MAX_BYTES) {
      Collections.max(all, Comparator.comparingLong(ValueCounts::bytes)).forgetRarerHalf();
    }
  }
}
