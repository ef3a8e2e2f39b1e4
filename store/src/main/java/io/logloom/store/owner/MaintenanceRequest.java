package io.logloom.store.owner;

import io.logloom.core.event.Retention;
import java.util.OptionalLong;

/**
 * What a partition's maintenance has to go by.
 *
 * @param now no record that is still to be saved was received before this, in epoch milliseconds
 * @param flushOffset everything before it is to be sealed, and has been saved
 */
public record MaintenanceRequest(long now, OptionalLong flushOffset, Retention retention) {}
