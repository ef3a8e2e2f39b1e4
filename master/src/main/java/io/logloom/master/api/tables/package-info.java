/** The sealed files as a table of other engines. */
package io.logloom.master.api.tables;
