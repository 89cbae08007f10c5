is_deranged(p) = for(i = 1, 9, if(p[i] == i, return(0))); 1;
L = List(); forperm(9, p, if(is_deranged(p), listput(L, p))); print(#L)
