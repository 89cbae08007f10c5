L = List(); for(i = 1, 10^6, listput(L, i*i)); print(#L)
