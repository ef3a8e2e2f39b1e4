/**
 * Alerts: the leading master reads the topic once for all rules, and tells people when one fires.
 *
 * <p>A {@link io.logloom.alerts.RuleEvaluator} counts one rule's events and decides; it does no IO,
 * so the same code runs live and over the past. A {@link io.logloom.alerts.AlertEvaluator} is one
 * master's time in charge. It stores the Kafka offsets, the counts and the notifications in one
 * conditional write before it sends anything, so the next master neither misses nor repeats one.
 */
package io.logloom.alerts;
