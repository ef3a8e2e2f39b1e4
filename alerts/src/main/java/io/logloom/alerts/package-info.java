/**
 * Alerts: the leading master reads the topic once for all rules, and notifies when a rule fires.
 *
 * <p>{@code AlertService} is the entry point. A {@code RuleEvaluator} counts one rule's events and
 * decides when it fires. It does no IO, so the same code runs live and in a {@code Backtest}. The
 * {@code AlertEvaluator} commits Kafka offsets, counts and notifications in one conditional write
 * before it sends anything, so the next master neither misses nor repeats a notification.
 */
package io.logloom.alerts;
