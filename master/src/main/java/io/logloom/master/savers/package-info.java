/** Keeps the log savers running, and reports how they are doing. */
package io.logloom.master.savers;
