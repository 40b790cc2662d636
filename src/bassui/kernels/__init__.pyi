from .clustering.spectral import spectral_clusters as spectral_clusters
from .clustering.xmeans import xm_means as xm_means
from .trees.alternating import AlternatingTree as AlternatingTree
from .trees.decision import DecisionTree as DecisionTree
