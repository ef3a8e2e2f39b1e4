/** The few file operations that the store relies on, over HDFS or a local disk. */
package io.logloom.store.storage;
