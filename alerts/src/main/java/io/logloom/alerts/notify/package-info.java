/**
 * Tells people. A notification waits in the {@link io.logloom.alerts.notify.NotificationQueue},
 * which is stored before anything is sent, and the {@link
 * io.logloom.alerts.notify.NotificationSender} takes it to mail, Slack or a webhook. Nothing that
 * is stored, logged or shown holds a URL or password.
 */
package io.logloom.alerts.notify;
