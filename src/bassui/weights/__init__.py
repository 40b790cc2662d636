"""Words to tf.idf weights."""
