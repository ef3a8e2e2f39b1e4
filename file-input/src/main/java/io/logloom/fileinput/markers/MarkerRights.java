package io.logloom.fileinput.markers;

import io.logloom.marker.Marker;
import java.util.Optional;

/** What a marker may do. Both methods throw {@code LogloomException} while that is not known. */
public interface MarkerRights {
  /** For logs without a placement, where nothing says which streams kept records may go to. */
  MarkerRights UNPLACED =
      new MarkerRights() {
        @Override
        public boolean accepts(Marker marker) {
          return true;
        }

        @Override
        public Optional<KeptRecords> keptRecordsOf(Marker accepted) {
          return Optional.empty();
        }
      };

  /** Whether the marker's JVM has sent its events to where they belong. */
  boolean accepts(Marker marker);

  Optional<KeptRecords> keptRecordsOf(Marker accepted);
}
