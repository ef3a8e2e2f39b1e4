/**
 * What only the service and its auditors may see: the originals of redacted events, records that
 * could not be decoded and so not redacted, the keys, and the chains of decorators.
 *
 * <p>Originals are written before their checkpoint commits, and no manifest names them. A replay
 * may write one twice, which costs only space, since readers know an event by its id.
 */
package io.logloom.store.vault;
