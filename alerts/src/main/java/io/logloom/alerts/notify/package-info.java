/**
 * Delivers notifications. The {@code NotificationQueue} is committed before anything is sent, and
 * the {@code NotificationSender} sends to mail, Slack or a webhook. URLs and passwords are never
 * stored, logged or shown.
 */
package io.logloom.alerts.notify;
