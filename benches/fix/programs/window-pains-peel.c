#include<stdio.h>
int p[9]={0,1,2,4,5,6,8,9,10},o[4]={0,1,4,5};
int a[16],u[9];
char s[16];
int top(int w){
    int i;
    for(i=0;i<4;i++)if(a[p[w]+o[i]]&&a[p[w]+o[i]]!=w+1)return 0;
    return 1;
}
int main(){
    int i,w,c,go;
    while(scanf("%s",s),s[0]=='S'){
        for(i=0;i<16;i++)scanf("%d",a+i);
        scanf("%s",s);
        for(i=0;i<9;i++)u[i]=0;
        c=0;
        do{
            go=0;
            for(w=0;w<9;w++)if(!u[w]&&top(w)){
                for(i=0;i<4;i++)a[p[w]+o[i]]=0;
                u[w]=go=1;
                c++;
            }
        }while(go);
        printf("THESE WINDOWS ARE %s\n",c==9?"CLEAN":"BROKEN");
    }
    return 0;
}
