cimport numpy as cnp


cdef const double* one_score_each(cnp.ndarray scores, object texts) except NULL
cdef cnp.ndarray best_first(const double* scores, Py_ssize_t n_sentences)
