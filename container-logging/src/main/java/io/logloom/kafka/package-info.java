/** The only code that touches Kafka's client. It must work with every version from 3.9 on. */
package io.logloom.kafka;
