#include <stdio.h>
int n,a[101][101],d[101][102];
int rd(){
	int c=getchar(),x=0;
	while(c<'0'||c>'9')c=getchar();
	while(c>='0'&&c<='9')x=x*10+c-'0',c=getchar();
	return x;
}
int bit(){
	int c;
	do c=getchar();while(c!='0'&&c!='1');
	return c=='1';
}
int main(){
	int t=rd(),i,j,k,r;
	for(;t>0;t--){
		n=rd();
		for(i=0;i<n;i++)for(j=0;j<n;j++)a[i][j]=bit();
		for(i=0;i<n;i++)d[i][1]=1;
		for(j=2;j<=n;j++)for(i=0;i<n;i++){
			d[i][j]=0;
			for(k=1;k<j;k++){
				int m=(i+k)%n;
				d[i][j]|=d[i][k]&d[m][j-k]&(a[i][m]|a[(i+j)%n][m]);
			}
		}
		for(r=i=0;i<n;i++)r+=d[i][n];
		printf("%d\n",r);
		for(i=0;i<n;i++)if(d[i][n])printf("%d\n",i+1);
	}
	return 0;
}
