/**
 * CDAP's routes for reading logs: its filters, offsets and formats, over the same reads as
 * Logloom's own routes make.
 */
package io.logloom.master.cdap.logs;
