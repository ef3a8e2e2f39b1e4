/**
 * Markers, in which a JVM tells the readers of its log files which bytes it has sent as events.
 *
 * <p>A <em>checkpoint</em> notes how long each file is, and then where the publisher's batches end.
 * It is taken between logging calls, so those batches have exactly the events of those bytes. The
 * bytes are <em>covered</em> once Kafka has the batches, or once copies of them are <em>kept</em>
 * beside the marker, for a reader to send if the JVM is killed. Bytes in doubt stay uncovered, so a
 * line may be stored twice, but is not lost. Either way the bytes are then <em>decided</em>.
 */
package io.logloom.marker;
