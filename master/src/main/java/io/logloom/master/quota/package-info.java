/**
 * Daily quotas. The leader measures what each namespace has stored today, and publishes the least
 * level that the namespace still takes. Senders do the dropping, and report it in events.
 */
package io.logloom.master.quota;
